import{ornament as J}from"./board.js";import{pilesOf as N}from"./board.js";import{svgElement as R}from"./main.js";import{layOut as I,TALL as S}from"./board.js";function T(e){let{card:t,places:s}=I(e,{width:1e3,height:540,label:14}),o="stock"in s?e.cards/2:e.cards-N(e,"foundation").length,n=Math.round(o/N(e,"row","reserve").length),a=Object.entries(s).flatMap(([l,{x:i,y:u,fan:p}])=>{let h=e.piles[l],b=h==="row"?n:h==="reserve"?n-1:1,[c,k]=p==="down"?[0,.42]:[p==="left"?-.42:.42,0];return Array.from({length:b},(L,$)=>R("rect",{class:h,x:i+c*$*t,y:u+k*$*t,width:t,height:t*S,rx:t/8}))}),f=Math.max(...a.map(l=>Number(l.getAttribute("y"))))+t*S;return R("svg",{class:"thumbnail",viewBox:`-40 ${f/2-310} 1080 620`,"aria-hidden":"true"},a)}import{hasSomethingToLose as K,suggestSaving as Q}from"./main.js";import{askForDeal as U,dealPath as W,favouriteVariant as z}from"./main.js";import{offerLessons as X}from"./main.js";import{gameList as _,line as C,tag as g}from"./main.js";import{askForRace as Y,ownRaces as Z,ownRacesPanel as ee,raceList as te}from"./main.js";import{onOwnRaceChange as se}from"./main.js";import{pilesOf as P}from"./board.js";import{briefly as oe,every as ne,serially as A}from"./main.js";import{count as y,isLive as ae,longDate as re}from"./main.js";import{button as M,dotted as x,html as r,link as d,panel as O,render as le,when as v}from"./main.js";import{complain as D}from"./main.js";import{setTitle as ie}from"./main.js";import{connection as w}from"./main.js";import{get as E,getVariants as ce}from"./main.js";import{keepCurrent as me}from"./main.js";var H=4,de=3,pe=8;async function fe({root:e,signal:t}){ie("Solitaire");let s=await ce(),o=await z(),n=Object.values(s).map(he),a=["TD","AC","KH","QD","JS"].map(J),f=M("New race",()=>Y(o.id),{class:"ghost"}),l,i,u=[],p=[],h=X(c),b;function c(){if(!l||!i)return;let m=l.races.filter(({id:F})=>!p.some(G=>G.id===F)).slice(0,de),q=_(l.games.slice(0,pe),s,"player","Nobody is playing just now.");le(r`${ue(o,l.online,f,a)}
        <div class="page lobby">
          ${v(p.length,()=>r`<div class="resume">${ee(p,s)}</div>`)}
          ${we(i,s)} ${h()} ${b?.()}
          ${v(u.length,()=>ge(u,s))}
          ${v(m.length,()=>V(O("Open races",te(m,s,""),d("/races","All races"))))}
          <section class="games">
            <h2>Choose a game</h2>
            <ul class="tiles">
              ${n}
            </ul>
            <p class="quiet">Have a game as text? ${d("/record","Open a record")}</p>
          </section>
          ${ye(i,s)} ${V(O("Live games",q,d("/tv","Watch TV")))}
        </div>`,e)}let k=A(async()=>{let m=w.player&&await E(`players/${w.player.id}`,t);u=m?.resumable??[],m&&K(m)&&(b??=Q(c)),c()}),L=A(async()=>{p=await Z(t),c()});async function $(){[i]=await Promise.all([E("daily",t),oe(Promise.all([k(),L()]))]),c()}let B=m=>{l=m,c()};se(()=>L().catch(D),t),await Promise.all([w.follow("lobby",{},B,t),me(w.player?.id,$,t)]),ne(5e3,()=>i&&w.now()>i.ends_at&&$().catch(D),t)}var ue=(e,t,s,o)=>r`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${d(W(e.id,"winnable"),`Play ${e.name}`,"button gold")}
          ${d("/match",t?`Race now · ${t.toLocaleString("en")} online`:"Race now","button gold")}
          ${s} ${M("Deal by number",()=>U(e.id),{class:"ghost"})}
          ${d("/learn","How to play","button ghost")}
        </div>
      </div>
      <div class="fan">${o}</div>
    </div>
  </div>`;function he(e){let t=P(e,"cell").length,s=t?y(t,"cell"):P(e,"heap","stock").map(a=>`a ${e.piles[a]}`)[0],o=x([y(e.decks,"deck"),y(P(e,"row").length,"row"),s]),n=r`${T(e)}<strong>${e.name}</strong>${$e(e)}<small
      >${o}</small
    >`;return r`<li>${d(W(e.id,"winnable"),n)}</li>`}var $e=({guide:e})=>r`<span class="difficulty" title=${e.summary}
    ><span aria-hidden="true">${"●".repeat(e.difficulty).padEnd(3,"○")}</span> ${e.label}</span
  >`;function ge(e,t){let s=v(e.length>H,()=>d("/profile","All your games")),o=_(e.slice(0,H),t,"variant");return r`<div class="resume">${O("Games to resume",o,s)}</div>`}var V=e=>r`<div class="wide">${e}</div>`,we=(e,t)=>r`<ul class="lines featured">
    ${e.dailies.filter(({variant:s})=>s===e.featured).map(({variant:s,total:o,par:n,you:a})=>C(`/daily/${s}`,`Deal of the day: ${t[s].name}`,x(["The same cards for everyone",n&&`par ${n}`,o&&y(o,"result")]),j(a)))}
  </ul>`;function ye(e,t){let s=e.dailies.map(({variant:o,total:n,you:a,par:f})=>C(`/daily/${o}`,t[o].name,x([f&&`Par ${f}`,n?y(n,"result"):"No results yet"]),j(a)));return O("Today's dailies",r`<p class="quiet">${re(e.date)}</p>
      <ul class="lines">
        ${s}
      </ul>`)}function j(e){return e?ae(e.status)?g("Resume","open"):e.voided?g("Voided"):e.held?g("Held"):g((e.status==="won"?"Won":`${e.home} home`)+(e.rank?` · #${e.rank}`:""),e.status??""):g("Play","open")}export{fe as show};
