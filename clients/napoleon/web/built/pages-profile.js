import{ask as he}from"./main.js";import{saveFile as ue}from"./main.js";import{button as W,html as _,link as fe,panel as ye}from"./main.js";import{toast as z}from"./main.js";import{showPage as we}from"./main.js";import{onDevice as F}from"./main.js";import{connection as $}from"./main.js";import{clearCookie as ge,keepToken as ve}from"./main.js";import{fetchRoute as ke}from"./main.js";import{playerName as $e}from"./main.js";var L=()=>fe("/privacy","What is stored, and who can see it");function G(e,o){async function a(){z("gathering your data…"),ue(await ke("me/export","blob",o),`napoleon-${e.id}.zip`)}return ye("Your data",_`<div class="actions">
      ${W("Download my data",a,{icon:"download"})}
      ${W("Delete my player",()=>be(e),{class:"danger"})}
    </div>`,L())}async function be(e){let o=_`<p>
      <strong>${$e(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await he("Delete your player?",o,"Delete for good",async a=>{await ge(),await $.insist("forget",{name:e.name},a).catch(t=>{if(!(t.resent&&$.refusal?.message.includes("deleted")))throw ve($.token),t}),F.set("token",null),F.set("suggested",null),$.adopt({player:null,token:null}),$.reconnect()}),await we(),z("your player has been deleted")}import{fullUrl as Z}from"./main.js";import{ask as te,form as Ae,openDialog as Ye}from"./main.js";import{shortDate as Oe}from"./main.js";import{button as P,field as Ie,html as d,panel as Be,svg as Ue,when as R}from"./main.js";import{toast as oe}from"./main.js";import{showPage as ae}from"./main.js";import{connection as g}from"./main.js";import{playerName as ee,tag as je}from"./main.js";import{copyDeviceLink as Ee}from"./main.js";import{ask as Pe}from"./main.js";import{commit as V}from"./main.js";import{button as Se,html as b,when as Te}from"./main.js";import{toast as xe}from"./main.js";import{showPage as J}from"./main.js";import{onDevice as T}from"./main.js";import{connection as w,openSocket as De}from"./main.js";import{refusedWith as Q,ServerError as H,unreachable as qe}from"./main.js";import{isMe as K}from"./main.js";import{playerName as Y}from"./main.js";import{copyDeviceLink as Re,noteSuggested as Ce}from"./main.js";var Le=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),D=()=>(T.get("former")??[]).filter(({player:e})=>!K(e));function O({id:e}){let o=D().filter(({player:a})=>a.id!==e);T.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Le.test(t))return A(await N("the player who made that code",l=>x(m=>V(l,()=>m("hello",{pair:t})))));if(!t.includes("."))throw new H({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await x(s=>s("hello",{token:t}));if(o.throwIfAborted(),K(n))return xe("you are that player already");let r=await N(b`<strong>${Y(n)}</strong>`,s=>Ne(t,s));Ce(n),A(r)}async function X({player:e,token:o}){let a=await x(t=>t("hello",{token:o})).catch(async t=>{throw Q(t,"unauthorized")&&(O(e),await J()),t});A(await N(b`<strong>${Y(a.player)}</strong>`,async()=>a))}function N(e,o){let{player:a,refusal:t}=w,n=b`<p>This device will play as ${e}.</p>
    ${Te(t?.code==="forbidden",()=>b`<p class="quiet">It will forget the banned player.</p>`)}
    ${a&&b`<p class="quiet">
          You can switch back to ${Y(a)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${Se("Copy their device link",Re,{icon:"link"})}</div>`}`;return Pe("Switch player?",n,"Switch",o)}var Ne=(e,o)=>x(async a=>{let t=await a("hello",{token:e});try{return await V(o,async()=>a("hello",{pair:(await a("pair.new")).code}))}catch(n){if(Q(n,"limit","rate_limited"))return t;throw n}});function A({player:e,token:o}){let a=D();w.player&&w.token&&a.unshift({player:w.player,token:w.token});let t=a.filter(n=>n.player.id!==e.id);T.set("former",t),T.set("token",o),w.reconnect(),J()}async function x(e){let o=De(),a=new Promise((n,r)=>o.onclose=()=>r(qe())),t=n=>Promise.race([a,new Promise(r=>o.addEventListener(n,r,{once:!0}))]);try{return await t("open"),await e(async(n,r)=>{o.send(JSON.stringify({...r,type:n,id:1}));let s=JSON.parse((await t("message")).data);if(s.type!=="ok")throw new H(s);return s})}finally{o.close()}}var I=4,B=async e=>(await g.insist("devices.list",{},e)).devices;function U(e,o){let a=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=D();return Be("Devices",R(e.length,()=>Me(e,o)),Ae(Ie("Type a code, or paste a device link",a),"Use it here",(n,{link:r})=>q(r,n)),R(t.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(ze)}
        </ul>`))}var Me=(e,o)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:a,added_at:t,current:n})=>d`<li>
            <span class="what"
              ><strong>${a||"A device"}</strong
              ><small>Since ${Oe(t,g.now())}</small></span
            >${R(n,()=>je("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${P("Add a device",()=>We(e.length,o),{icon:"plus"})}
      ${R(e.length>1,()=>P("Sign out the others",_e))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${P("Copy device link",Ee,{icon:"link"})}`;async function We(e,o){let{code:a,expires_at:t,link:n,qr:r}=await g.request("pair.new",{site:Z("")});o.throwIfAborted();let s=(n??Z("/profile")).replace(/^\w+:\/\/|#.*/g,""),l=Ye("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${s}</strong> there and type the
        code.
      </p>
      ${Fe(r)}
      <p class="pairing-code">${a}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),m=c=>{l.open&&oe(c),l.close()},h=setTimeout(()=>m("that code has expired"),t-g.now()),u=new AbortController;l.addEventListener("close",()=>{clearTimeout(h),u.abort()});let i=async()=>(await B(o)).length>e&&m("device added");g.on("player",()=>i().catch(()=>{}),u.signal)}function Fe(e){let o=e.length+2*I,a=e.flatMap((t,n)=>[...t.matchAll(/1+/g)].map(({0:r,index:s})=>`M${s} ${n+.5}h${r.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-I} ${-I} ${o} ${o}"
  >
    ${Ue`<path d=${a.join("")} />`}
  </svg>`}async function _e(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await te("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await ae(),oe("your other devices are signed out")}function ze(e){async function o(){let a=d`<p>
      To play as ${ee(e.player)} here again, you will need a code or a device link.
    </p>`;await te("Remove from this device?",a,"Remove",()=>O(e.player)),await ae()}return d`<li>
    <span class="what"><strong>${ee(e.player)}</strong><small>Played here before</small></span>
    ${P("Switch back",()=>X(e))}
    ${P("Remove",o,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Ge}from"./main.js";import{field as Ve,html as Je,panel as Qe}from"./main.js";import{toast as He}from"./main.js";import{showPage as Ke}from"./main.js";import{connection as Xe}from"./main.js";import{asPlayer as Ze}from"./main.js";function j(e){let o=Je`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,a=async t=>{Xe.player=t.player,await Ke(),He("name saved")};return Qe("Name",Ge(Ve("Shown in standings and races",o),"Save name",(t,{name:n})=>Ze("rename",{name:n},t),a))}import{challengeList as et}from"./leaderboards.js";import{columns as tt,figures as ot,gameList as at,grid as nt,heading as se,playerName as rt,renderPage as it,tag as ne}from"./main.js";import{seasonsPanels as st}from"./leaderboards.js";import{serially as ct}from"./main.js";import{count as re,duration as lt}from"./main.js";import{button as mt,html as y,link as ce,panel as S,render as pt,when as C}from"./main.js";import{complain as le}from"./main.js";import{remember as dt,setTitle as me}from"./main.js";import{loadStyle as ht}from"./main.js";import{connection as M}from"./main.js";import{get as E,getList as ut,getVariants as ft}from"./main.js";import{isMe as ie,keepCurrent as yt}from"./main.js";var v=20;async function wt({root:e,path:o,signal:a}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([ft(),ht("account")]);await M.ready();let r=o[1]??M.player?.id;r?await gt(r,n,e,a):(me("Profile"),it(e,kt(a))),t&&q(t,a).catch(le)}async function gt(e,o,a,t){let n=`players/${encodeURIComponent(e)}`,r={resumable:v,history:v,...history.state?.shown},s=0,l=[],m=ct(async()=>{let[i,{challenges:c},k]=await Promise.all([E(`${n}?limit=${v+1}`,t),E(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),E(`players/${encodeURIComponent(e)}/seasons`,t)]);for(let p of["resumable","history"]){let pe=de=>de.id;r[p]>v&&(i[p]=await ut(n,{field:p,key:pe,count:r[p]+1},t))}ie(i)&&(l=await B(t)),me(i.name);let f=(p=s)=>pt(u(i,c,st(k,s=p,f)),a);f()});function h(i,c){let k=()=>{r[c]+=v,dt({shown:r}),m().catch(le)};return[at(i[c].slice(0,r[c]),o,"variant","No finished games to show."),C(i[c].length>r[c],()=>mt("Show more",k))]}function u(i,c,k){let f=ie(i),p=[S("Statistics",bt(i,o)),k,C(f&&i.resumable.length,()=>S("Games to resume",h(i,"resumable"))),C(c.length,()=>S("Latest challengers",et(c,"",o))),S("History",h(i,"history"))];return y`<div class="page">
      ${se(f?"Your profile":"Player",rt(i),ce(`/tv/${i.id}`,f?"Your TV channel":"Follow on TV"),$t(i))}
      ${f?vt([j(i),U(l,t),G(i,t)],p):y`<div class="stack">${p}</div>`}
    </div>`}await yt(e,m,t)}var vt=(e,o)=>y`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function kt(e){let{refusal:o}=M,[a,t,n]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],r=[C(!o,()=>j(null)),U([],e)];return[se("Your profile",a),tt([S(t,y`<p>${n}</p>`,L())],r)]}function $t({streak:e,statistics:o}){let a=t=>Object.values(o).reduce((n,r)=>n+r[t]+r.hinted[t],0);return ot([["Played",a("played")],["Won",a("won")],["Streak",re(e.current,"day")],["Best streak",re(e.best,"day")]])}function bt(e,o){let a=(n,{played:r,won:s,fewest_moves:l,best_ms:m},h)=>{let u=m===null?"–":lt(m),i=[r,s,l??"–",h?[u," ",ce(`/challenge/${h}`,"Race")]:u];return r?[y`<tr>
            <th scope="row">${n}</th>
            ${i.map(c=>y`<td>${c}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([n,r])=>[...a(o[n].name,r,e.best_games[n]),...a([o[n].name,ne("with hints")],r.hinted)]);for(let[n,r]of Object.entries(e.shared))t.push(...a([o[n].name,ne("shared")],r));return t.length?nt(["Game","Played","Won","Fewest moves","Best time"],t):y`<p class="empty">Nothing to count yet.</p>`}export{wt as show};
