import{ask as V}from"./main.js";import{commit as pt,Emitter as dt}from"./main.js";import{button as j,field as ut,html as G}from"./main.js";import{toast as ht}from"./main.js";import{connection as ft}from"./main.js";var P=new dt,R=0;async function E(t,e,o,n){let{outcome:r}=await pt(n,()=>ft.request("host.act",{action:t,subject:e,text:o}));return R+=1,P.emit("done"),r}var d=async(...t)=>ht(await E(...t)),_=(t,e,o,n)=>j(t,()=>V(t,G`<p>${n}</p>`,t,r=>d(e,o,"",r)));function I(t,{id:e,name:o}){let n=G`<input name="name" required autocomplete="off" value=${o} />`;return j("Rename",()=>V("Rename",ut("New name",n),"Rename",(r,a)=>d(t,e,a.name,r)))}import{count as $t,duration as gt,longDate as yt,sentence as vt}from"./main.js";import{button as z,dotted as wt,field as bt,html as p,link as O,panel as xt,repeat as kt,svg as Nt,switcher as St,when as v}from"./main.js";import{loadStyle as _t}from"./main.js";import{refusedWith as Tt}from"./main.js";import{getVariants as At}from"./main.js";import{figures as qt,playerName as B,tag as Mt}from"./main.js";var Pt={holds:"Held",today:"Today",week:"Week",month:"Month"},Rt={too_fast:"too fast",repeated:"repeats a line"},J=250,y=t=>t===null?"–":t<1e3?`${t} ms`:`${(t/1e3).toFixed(1)} s`;function K(){let[t,e]=["holds",""];return async o=>{let[n]=await Promise.all([At(),_t("evidence")]),r=l=>(t=l,o.redraw()),a=t==="holds"?o.get("host/holds"):o.get(`host/audit/${encodeURIComponent(t)}`),s=t==="holds"?"Nothing is held.":"No attempts.",{total:i,attempts:m}=await a.catch(l=>{if(!Tt(l,"bad_request","not_found"))throw l;return s=vt(l.message),{total:0,attempts:[]}}),c=m.some(({game:l})=>l===e)?await o.get(`host/evidence/${e}`):null;function u(l){let $=c?.attempt.game===l.game?c:null;return Et(l,n[l.variant].name,$,()=>(e=$?"":l.game,o.redraw()))}let q=p`<input
      placeholder="2026-12-24, 2026-W52 or 2026-12"
      @change=${({target:l})=>r(l.value.trim()||"holds")}
    />`,f=p`<div class="evidence">
      <p class="quiet">Signals are a reason to look, and prove nothing.</p>
      <ul>
        ${kt(m,({game:l})=>l,u)}
      </ul>
      ${v(!i,()=>p`<p class="empty">${s}</p>`)}
      ${v(i>m.length,()=>p`<p class="quiet">${i-m.length} more wait behind these.</p>`)}
      ${bt("Another day or season",q)}
    </div>`;return xt("Results",St(Pt,t,r),f)}}var g=(t,e,o)=>z(t,()=>d(e,o));function Et(t,e,o,n){let{game:r,player:a,held:s,voided:i,excluded:m}=t;return p`<li>
    <h3>${O(`/player/${a.id}`,B(a))} ${It(t)}</h3>
    <p class="quiet">
      ${wt([O(`/game/${r}`,e),yt(t.date,{day:"numeric",month:"short"}),`${t.home} home in ${gt(t.ms)}`])}
    </p>
    ${Ot(t)}
    ${o&&[Bt(o.thinking),Dt(o,g("Give up my own attempt","give-up",r))]}
    <div class="actions">
      ${z(o?"Less":"Evidence",n)}
      ${v(s&&!i,()=>g("Release","release",r))}
      ${i?g("Undo the void","unvoid",r):g("Void","void",r)}
      ${m?g("Include player","include",a.id):g("Exclude player","exclude",a.id)}
    </div>
  </li>`}var It=({held:t,reason:e,appealed:o,voided:n,excluded:r,grounds:a})=>[e&&`${t?"Held":"Released"}: ${Rt[e]}`,t&&o&&"Asks for a review",a.includes("reported")&&"Reported",a.includes("leader")&&"Leader",n&&"Voided",r&&"Excluded"].map(s=>s?p`${Mt(s)} `:null);function Ot({signals:t}){let e=`${t.past_wins} of ${t.past_attempts} won`;return qt([["A command",y(t.ms_per_command)],["First move",y(t.ms_to_first_move)],["Undos",t.undos],["Moves / par",`${t.moves} / ${t.par??"–"}`],["Earlier line",t.nearest_line?O(`/game/${t.nearest_line}`,`${t.shared_moves} alike`):"–"],["A move",y(t.ms_per_move)],["Usual move",y(t.past_ms_per_move)],["Their past",t.past_attempts?e:"–"]])}function Bt(t){if(!t.length)return null;let e=Math.max(...t),o=a=>100*(1-Math.log1p(a/50)/Math.log1p(Math.max(e,5e3)/50)),n=t.map((a,s)=>`M${s+.1} 100V${Math.min(99,o(a))}h0.8V100z`).join(""),r=`Thinking time before each of ${$t(t.length,"command")}. The longest is ${y(e)}; the dashes mark ${y(J)}.`;return p`<figure>
    <svg viewBox="0 0 ${t.length} 100" preserveAspectRatio="none" aria-hidden="true">
      ${Nt`<path d=${n} /><path class="limit" d="M0 ${o(J)}H${t.length}" />`}
    </svg>
    <figcaption class="quiet">${r}</figcaption>
  </figure>`}function Dt({attempt:t,line:e,nearest_line:o,nearest_player:n},r){let a=p`<p>
      While this daily is open, you see others' moves only by giving up your own attempt at it.
    </p>
    ${r}`,s=(i,m)=>m&&p`<div>
      <h4>${i}</h4>
      <ol>
        ${m.map(({move:c,shared:u})=>p`<li>${u?p`<mark>${c}</mark>`:c}</li>`)}
      </ol>
    </div>`;return p`${v(e,()=>p`<div class="two-lines" tabindex="0" role="group" aria-label="Moves, without undos">
        ${s(B(t.player),e)}
        ${n&&s(p`${B(n)}, earlier`,o)}
      </div>`)}
  ${v(o,()=>p`<p class="quiet">Marked moves are in both lines.</p>`)}
  ${v(!e||n&&!o,()=>a)}`}import{dotted as Lt,html as N,link as Ut,panel as Q,when as Wt}from"./main.js";import{playerName as Ct}from"./main.js";var X=()=>async t=>{let{problems:e,facts:o,online:n}=await t.get("host/overview"),r=e.length?e.map(i=>N`<p class="problem">${i}</p>`):N`<p>Nothing is wrong.</p>`,a=o.map(({name:i,value:m})=>N`<dt>${i}</dt>
        <dd>${m}</dd>`),s=n.map(i=>Ut(`/player/${i.id}`,Ct(i)));return[Q("At a glance",r,N`<dl class="keys">${a}</dl>`),Wt(n.length,()=>Q("Online",N`<p>${Lt(s)}</p>`))]};import{fullUrl as Gt}from"./main.js";import{copy as Jt,form as zt,openDialog as Kt}from"./main.js";import{button as Z,dotted as Qt,field as Xt,html as b,option as Yt,when as Zt}from"./main.js";import{playerName as te}from"./main.js";import{button as Ft,html as T,panel as Ht,repeat as Vt,when as Y}from"./main.js";import{getList as jt}from"./main.js";var D=25,w=t=>new Date(t).toLocaleString("en-GB",{dateStyle:"medium",timeStyle:"short"});function h({title:t,route:e,field:o=e,key:n,row:r,empty:a,searched:s,top:i}){let[m,c,u]=["",D,0];function q(f){let l={field:o,key:n,count:c+1};if(!m)return f.list(`host/${e}`,l);let $=`host/${e}?q=${encodeURIComponent(m)}`,k;return f.read(`${$} ${c} ${u} ${R}`,M=>k??=jt($,l,M))}return async f=>{let l=S=>{S.preventDefault(),[m,c,u]=[S.target.q.value.trim(),D,u+1],f.redraw()},$=()=>T`<form role="search" class="field" @submit=${l}>
        <input name="q" type="search" aria-label="Part of a name or an id" placeholder="Name or id" />
        <button>Search</button>
      </form>`,k=await q(f),M=Vt(k.slice(0,c),n,S=>T`<li>${r(S)}</li>`);return Ht(t,i,Y(s,$),k.length?T`<ul class="entries">
            ${M}
          </ul>`:T`<p class="empty">${a}</p>`,Y(k.length>c,()=>Ft("Show more",()=>(c+=D,f.redraw()))))}}async function ee(t,{note:e,bot:o}){let n=await E(o?"invite-bot":"invite",null,e,t),r=o?n:Gt(`/?invite=${n}`),a=b`<p>It admits one player, and cannot be shown again.</p>
    <textarea readonly aria-label="The invite" .value=${r}></textarea>`;Kt("The invite",a,Z("Copy",()=>Jt(r,"invite")))}function oe({id:t,note:e,bot:o,issued_at:n,withdrawn:r,player:a}){let s=a?b`used by ${te(a)}`:r?"withdrawn":"unused";return b`<strong><bdi>${e||"No note"}</bdi></strong>
    <small>${Qt([w(n),o&&"for a bot",s])}</small>
    ${Zt(!a&&!r,()=>b`<div class="actions">${Z("Withdraw",()=>d("uninvite",t))}</div>`)}`}function tt(){let t=[Xt("Whom it is for",b`<input name="note" maxlength="100" autocomplete="off" />`),Yt("For a bot",b`<input type="checkbox" name="bot" />`,"It works even where bots are turned off.")],e=zt(t,"Make an invite",ee);return h({title:"Invites",route:"invites",empty:"None yet.",key:({id:o})=>o,row:oe,top:e})}import{capital as ne}from"./main.js";import{dotted as re,html as et,link as ae,when as se}from"./main.js";import{playerName as ie,tag as me}from"./main.js";function le({at:t,action:e,by:o,about:n,subject:r,name:a,refused:s}){let i=et`<bdi>${a??r}</bdi>`;return et`<strong>${ne(e.replaceAll("-"," "))}</strong>
    ${["player","game","race"].includes(n)?ae(`/${n}/${r}`,i):i}
    ${se(s,()=>me("refused"))}
    <small>${re([o?ie(o):"The command line",w(t)])}</small>`}var ot=()=>h({title:"Log",route:"log",field:"actions",empty:"Nothing yet.",key:t=>JSON.stringify(t),row:le});import{form as ce}from"./main.js";import{field as pe,html as de,panel as ue}from"./main.js";function A(t,e,o,n,r){let a=de`<textarea name="text" rows=${r} .value=${n??""}></textarea>`;return ue(t,ce(pe(e,a),"Save",(s,i)=>d(o,null,i.text,s)))}var nt=()=>async t=>{let[e,{blocked_words:o}]=await Promise.all([t.get("info"),t.get("host/overview")]);return[A("Announcement","Shown at the top of every page, until you empty it","set-announcement",e.announcement,2),A("House rules","Shown at /house","set-rules",e.rules,6),A("Contact","Where players can reach you","set-contact",e.contact,1),A("Blocked words","One to a line. No new name may hold one","set-blocked-words",o.join(`
`),4)]};import{count as he,shortDate as fe}from"./main.js";import{button as $e,dotted as ge,html as x,link as ye,when as rt}from"./main.js";import{connection as ve}from"./main.js";import{playerName as L,tag as we}from"./main.js";function U({player:t,moderator:e,name_locked:o,excluded:n,banned:r}){let a=[e&&"moderator",o&&"name locked",n&&"excluded",r&&"banned"];return x`<strong>${L(t)}</strong>${a.map(s=>rt(s,()=>we(s)))}`}function W({player:t,moderator:e,name_locked:o,excluded:n,banned:r}){let a=(m,c)=>$e(m,()=>d(c,t.id)),s=L(t),i=()=>[I("rename",t),o?a("Unlock name","unlock-name"):a("Lock name","lock-name"),n?a("Include","include"):a("Exclude","exclude"),r?a("Unban","unban"):_("Ban","ban",t.id,x`${s} is shut out and hidden until you unban them.`),_("Delete","delete",t.id,x`${s} is erased for good. This cannot be undone.`)];return[ye(`/player/${t.id}`,"Profile","button"),rt(!e,i)]}var at=(t,e,o)=>x`<details>
    <summary>${t}<small>${ge(e)}</small></summary>
    <div class="actions">${o}</div>
  </details>`,st=()=>h({title:"Players",route:"players",searched:!0,empty:"Nobody was found.",key:({player:t})=>t.id,row(t){let e=n=>fe(n,ve.now()),o=t.played_at?`last played ${e(t.played_at)}`:"has not played";return at(U(t),[`Joined ${e(t.joined_at)}`,o],W(t))}}),it=()=>h({title:"Clubs",route:"clubs",searched:!0,empty:"No club was found.",key:({id:t})=>t,row:t=>at(x`<strong><bdi>${t.name}</bdi></strong>`,[he(t.members,"member"),x`owned by ${L(t.owner)}`],[I("rename-club",t),_("Close the club","close-club",t.id,"This is for good. Its members keep their games.")])});import{button as mt,dotted as be,html as C,link as xe,when as ke}from"./main.js";import{REASONS as Ne}from"./pages-game.js";import{playerName as Se}from"./main.js";function _e({about:t,author:e,reason:o,game:n,note:r,at:a}){let s=[Ne[o],C`from ${Se(e)}`,w(a),n&&xe(`/game/${n}`,"The game")];return C`${U(t)}<small>${be(s)}</small>
    ${ke(r,()=>C`<blockquote dir="auto">${r}</blockquote>`)}
    <div class="actions">
      ${mt("Close their reports",()=>d("close-reports",t.player.id),{class:"primary"})}
      ${n&&mt("Void the game",()=>d("void",n))} ${W(t)}
    </div>`}var lt=()=>h({title:"Reports",route:"reports",empty:"No report is open.",key:({id:t})=>t,row:_e});import{heading as Te,renderPage as Ae}from"./main.js";import{href as qe}from"./main.js";import{capital as Me}from"./main.js";import{html as H,nothing as Pe,panel as Re}from"./main.js";import{notFound as Ee,setTitle as Ie}from"./main.js";import{loadStyle as Oe}from"./main.js";import{connection as ct}from"./main.js";import{refusedWith as Be}from"./main.js";import{showLive as De}from"./pages-house.js";var F={server:[X],queue:[K,lt],players:[st],clubs:[it],invites:[tt],notices:[nt],log:[ot]};async function Le({root:t,path:e,signal:o}){let n=e[1]??"server";if(!Object.hasOwn(F,n))throw Ee("page");Ie("Host"),await Oe("host");let r=F[n].map(i=>i()),a=i=>H`<a href=${qe(`/host/${i}`)} aria-current=${i===n?"page":Pe}
      >${Me(i)}</a
    >`,s=await De(o,async i=>{let m;try{let c=await Promise.all(r.map(u=>u(i)));m=H`<nav aria-label="Host">${Object.keys(F).map(a)}</nav>
        <div class="stack">${c}</div>`}catch(c){if(!Be(c,"forbidden"))throw c;m=Ue()}Ae(t,[Te("Host","This server"),m],"host")});P.on("done",()=>(s.refresh(),s.redraw()),o)}var Ue=()=>Re("For moderators",H`<p>
        If this server is yours, ${ct.player?"":"take a name in your profile, then "}run this on
        it:
      </p>
      <p><code>napoleon admin moderator ${ct.player?.id??"NAME"}</code></p>`);export{Le as show};
